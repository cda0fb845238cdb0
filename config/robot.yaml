# A starting point for your robot: copy it and add parameters. All are in docs/interfaces.md.
/**:
  ros__parameters:
    attributes: colour,shape,trait,individual
