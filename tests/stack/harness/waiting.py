import time

PATIENCE = 30  # seconds. Only a failing test waits this long, so it can allow for a busy machine


def wait_until(condition, what, seconds=PATIENCE):
    """The first true value of `condition()`. `what` completes "waiting for ..."."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up after {seconds} s of waiting for {what}.")
        time.sleep(0.04)
    return value
