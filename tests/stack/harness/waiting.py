import time

PATIENCE = 30  # seconds. Only a failing test waits this long, so it can allow for a busy machine


def wait_until(condition, what, seconds=PATIENCE):
    """The first true value of `condition()`. `what` completes "waiting for ..."."""
    deadline, pause = time.monotonic() + seconds, 0.04
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up after {seconds} s of waiting for {what}.")
        time.sleep(pause)
        pause = min(1.2 * pause, 0.08)  # asking takes the processor from what is being waited for
    return value
