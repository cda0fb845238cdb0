"""The state of the dialogue: what is in view, what was asked, and what the tutor has said."""

from dialogue_manager.conversation.conversation import Conversation

__all__ = ["Conversation"]
