"""Ids for objects, views, lessons and inputs. They never repeat, even across restarts."""

import uuid


def new_id() -> str:
    return str(uuid.uuid4())
