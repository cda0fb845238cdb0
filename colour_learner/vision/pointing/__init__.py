"""What a tutor means by a click or a box, and finding such a thing again."""
