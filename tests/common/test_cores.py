import json
import subprocess
import sys

import pytest

from common.cores import best_core, cores

PROGRAM = """
import json, os, threading, time
from common.cores import cores, keep_to_one_core
from common.worker_process import WorkerProcess

keep_to_one_core()
while len(os.sched_getaffinity(0)) > 1:
    time.sleep(0.01)
seen = {"main": sorted(os.sched_getaffinity(0)), "cores": cores()}
later = threading.Thread(target=lambda: seen.update(later=sorted(os.sched_getaffinity(0))))
later.start()
later.join()
child = WorkerProcess(niceness=0)
child.send(os.sched_getaffinity, 0)
print(json.dumps(seen | {"child": len(child.receive())}))
child.close()
"""


@pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="there is no core to choose")
def test_a_process_keeps_its_threads_on_one_core_and_its_children_on_all():
    seen = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], timeout=60))
    assert len(seen["main"]) == 1
    assert seen["later"] == seen["main"]
    assert seen["child"] == seen["cores"] == cores()


@pytest.mark.parametrize(
    ("room", "chosen"),
    [({0: 1.0, 1: 1.0}, 0), ({0: 0.7, 1: 1.0}, 0), ({0: 0.5, 1: 1.0}, 1), ({0: 0.1, 1: 0.2, 2: 0.9}, 2)],
)
def test_a_process_leaves_its_core_only_for_a_much_freer_one(room, chosen):
    assert best_core(0, room) == chosen
