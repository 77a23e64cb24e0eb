"""`simulate`: the chance of a goal, estimated by playing the games out."""
