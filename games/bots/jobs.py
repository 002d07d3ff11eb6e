from common.worker_process import cores

__all__ = ["cores"]
