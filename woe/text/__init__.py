"""The records that pass between stages, and the errors that users see."""
