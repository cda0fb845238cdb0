# The 2017 paper's agent: HSV and PHOW, a logistic SGD classifier a word, and the SARSA policy.
/**:
  ros__parameters:
    learner: sgd
    policy: sarsa
