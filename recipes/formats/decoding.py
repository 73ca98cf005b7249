"""Bytes to text."""

from common.messages import BadInputError, gettext_noop

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "cp950": "Big5", "cp1252": "Windows-1252"}
THRESHOLD = 0.6  # the library's default misreads short GBK files


def decode(data: bytes, *, western: bool = True) -> str:
    """The text of a file, without its byte order mark.

    Nearly any bytes are valid Windows-1252, damaged UTF-8 too: pass `western=False` for formats never saved in it.
    """
    import charset_normalizer

    encodings = {codec: name for codec, name in ENCODINGS.items() if western or codec != "cp1252"}
    # Only once the library has tried ASCII does it settle for sound UTF-8, rather than weigh it against the others.
    match = charset_normalizer.from_bytes(data, cp_isolation=["ascii", *encodings], threshold=THRESHOLD).best()
    if match is None:
        template = gettext_noop("The file is damaged, or is not text in one of these encodings: %(encodings)s")
        raise BadInputError(template, encodings=", ".join(encodings.values()))
    return str(match)
