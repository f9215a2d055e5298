import psutil


def words_of(process):
    """Give its command's words. A fork that has renamed itself shows them all as one."""
    return " ".join(process.cmdline()).split()


def broker_process(folder):
    """Give the one child that serves this folder."""
    [server] = [child for child in psutil.Process().children() if _serves(child, folder)]
    return server


def _serves(process, folder):
    try:
        return str(folder) in process.cmdline()
    except psutil.NoSuchProcess:  # Another test's child may have ended.
        return False
