"""The logo. Only its pixels are kept, so nothing else that an uploaded file holds is ever served."""

from hashlib import sha256
from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from games.venue.current import store

MOST_MEGABYTES, LONGEST_SIDE = 2, 4096
_STORED_SIZE = (256, 256)


def as_logo(upload: File[bytes]) -> bytes:
    """A small PNG."""
    if upload.size > MOST_MEGABYTES * 1024 * 1024:
        raise ValidationError(_("That file is too large: the limit is %(most)d MB.") % {"most": MOST_MEGABYTES})
    too_big = ValidationError(_("That picture is over %(most)d pixels wide or high.") % {"most": LONGEST_SIDE})
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"]) as image:
            if max(image.size) > LONGEST_SIDE:  # known from the header, before anything is unpacked
                raise too_big
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises each for one broken file or another
        raise ValidationError(_("That file is not a whole PNG, JPEG, WebP or GIF picture.")) from error
    picture.thumbnail(_STORED_SIZE)
    picture.info.clear()
    picture.save(png := BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def set_logo(png: bytes) -> None:
    """Empty bytes remove it."""
    store(logo=png, logo_digest=sha256(png).hexdigest()[:16] if png else "")
