"""The pretrained detector: Segment Anything for masks, and DETR for people."""
