[M2] (life 0.1.0)
#R Drift
#|@RULE Drift
#|Every cell moves one step east, and keeps its state.
#|@TABLE
#|n_states:30
#|neighborhood:vonNeumann
#|symmetries:none
#|var a={0,1,2,29}
#|var b={a}
#|var c={a}
#|var d={a}
#|var w={a}
#|a,b,c,d,w,w
#|@COLORS
#|29 255 128 0
1 1 2 0 0
1 0 0 29 0
2 0 0 1 2
3 0 0 0 3
4 0 0 4 0
