"""Turn the bytes of a file or web page into text."""

from common.messages import BadInputError, gettext_noop

ENCODINGS = {
    "ascii": "UTF-8",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
}


def decode(data: bytes, *, western: bool = True) -> str:
    """Return the text of a file, without its byte order mark.

    Nearly any bytes are valid Windows-1252, damaged UTF-8 too: pass `western=False` for formats never saved in it.
    """
    import chardet

    codecs = [codec for codec in ENCODINGS if western or codec != "cp1252"]
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=codecs, no_match_encoding=None, compat_names=False
    )
    if guess["encoding"] is None:
        template = gettext_noop("The file is damaged, or is not text in one of these encodings: %(encodings)s")
        raise BadInputError(template, encodings=", ".join(dict.fromkeys(map(ENCODINGS.__getitem__, codecs))))
    return data.decode(guess["encoding"])


def decode_page(data: bytes, content_type: str = "") -> str:
    """Return the text of a web page, in the charset that its header or its own markup declares, if either does."""
    from w3lib.encoding import html_body_declared_encoding, html_to_unicode, http_content_type_encoding

    is_declared = http_content_type_encoding(content_type) or html_body_declared_encoding(data)
    return html_to_unicode(content_type, data)[1] if is_declared else decode(data)
