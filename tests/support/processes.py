def words_of(process):
    """Give its command's words. A fork that has renamed itself shows them all as one."""
    return " ".join(process.cmdline()).split()
