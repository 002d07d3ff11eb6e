from types import SimpleNamespace

from common import background


def test_a_broker_that_fails_is_tried_only_now_and_then_and_by_one_caller(monkeypatch):
    clock, tried = SimpleNamespace(now=0, monotonic=lambda: clock.now), []

    def send_task(task, args, **options):
        tried.append(task)
        if task == "fails":
            raise OSError
        if task == "retry":
            background.enqueue("during the retry")

    monkeypatch.setattr(background, "time", clock)
    monkeypatch.setattr(background, "current_app", SimpleNamespace(send_task=send_task))
    monkeypatch.setattr(background, "_next_try", None)
    background.enqueue("fails")
    background.enqueue("too soon")
    clock.now = background.SECONDS_BETWEEN_TRIES
    background.enqueue("retry")
    background.enqueue("after")
    assert tried == ["fails", "retry", "after"]
