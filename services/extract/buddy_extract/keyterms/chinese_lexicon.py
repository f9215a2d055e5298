"""Words of general Chinese that shape a phrase. No list here belongs to a subject."""

from buddy_shared.text.chinese import FUNCTION_WORDS


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# jieba's classes that no term holds: conjunctions, adverbs, particles, pronouns and the like.
CLOSED_CLASSES = frozenset("cdeopruy")

_PLAIN_WORDS = _words("""
    使用 利用 采用 进行 需要 包括 包含 提供 具有 拥有 成为 作为 属于 表示 代表 意味着 称为 称作
    称之为 叫做 叫作 名为 简称 用于 用来 得到 获得 发生 出现 存在 导致 允许 认为 知道 了解 觉得
    看到 看看 看见 发现 注意 记住 希望 想要 打算 尝试 考虑 介绍 讨论 说明 参见 参考 参阅 假设
    开始 继续 完成 变成 放到 放在 看起来 请 用 做 叫 说 看 想 讲 搞 整 跑 使 指 像 见 带 加 写
    下面 上面 下列 如下 以下 上述 前面 后面 现在 今天 刚才 目前 当前 首先 最后 其实 实际上 事实上
    本质 不同 相同 同样 类似 重要 主要 简单 复杂 基本 常见 常用 有用 普通 一般 通常 典型 特定 特别
    相关 相应 对应 具体 完整 整个 全部 很多 许多 更多 一点 一定 必要 合适 正确 有趣 奇怪 方便 容易
    所示 所谓 本身 等等 之类 之一 之外 好 新 旧 多 少 大 小 次 条 件 份 位于 来自 基于 称 即
    接下来 不止 带有 重新 一次 注意事项 应 须 需 本 产生 指定
""")
STOP_WORDS = FUNCTION_WORDS | _PLAIN_WORDS

# Nouns that every subject uses and none teaches. None ends a term unless the text names it so.
EMPTY_NOUNS = _words("""
    东西 事情 事 问题 情况 方法 方式 办法 例子 示例 内容 意思 意义 部分 地方 方面 原因 结果 目的
    作用 效果 功能 过程 步骤 形式 区别 特点 名字 名称 列表 概念 基础 简介 概述 总结 小结 提示 技巧
    警告 章 节 章节 页 表格 课 课程 课堂 练习 习题 讲义 同学 老师 学生 人 人们 用途 用法 细节 样子
    玩意 时间 信息 工作 工具 操作 任务 建议 选择 定义 本书 本章 本节 本文 读者 作者 教程 手册 指南
""")

# What a noun follows, and what follows one.
BEFORE_A_NOUN = (*"的个种些该此把将从对在于与和每是", "使用", "通过", "一条", "所有")
AFTER_A_NOUN = (*"是中里上", "之间", "可以", "就是")
