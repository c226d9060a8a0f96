"""The course for beginners, as data: its stages, its rules of thumb and the hands that it deals.

Read `thumb.py` first, then `examples.py` and `lessons.py`. What the page says of them is in
`ui/text/course_text.py`. Only `findings.py` needs NumPy, and loads it late.
"""
