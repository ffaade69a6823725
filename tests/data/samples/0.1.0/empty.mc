[M2] (life 0.1.0)
#R B3/S23
#C none
