from django.dispatch import Signal

report_filed = Signal()  # report, reported. Whatever has a chat of its own adds `KeptLine`s for the staff to read
