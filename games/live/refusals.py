"""The site's ways of saying no. Each carries a sentence for the person, and the HTTP status that fits."""


class Refused(Exception):
    status = 409


class BadRequest(Refused):
    status = 422


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class TooMany(Refused):
    status = 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
