"""Understanding and generation of English."""
