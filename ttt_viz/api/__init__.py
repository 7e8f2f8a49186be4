"""What users call: the searches, and the trace and comparison that they get back.

The layers below know nothing of each other's conveniences. Saving and display are joined on here,
and each drawing or widget library is imported only when it is first needed.
"""
