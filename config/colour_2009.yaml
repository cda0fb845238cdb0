# Colours only, learned as in the 2009 paper: prototypes in L*a*b* and an association matrix.
/**:
  ros__parameters:
    attributes: colour
    learner: prototypes
