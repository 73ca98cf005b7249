"""Read a page's form as a browser would."""

import lxml.html


def form_values(response, containing):
    """Return what a browser would send from the untouched form that has a control of this name."""
    form = next(form for form in lxml.html.fromstring(response.text).forms if containing in form.inputs)
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return values
