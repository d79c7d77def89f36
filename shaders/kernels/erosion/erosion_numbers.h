/* The numbers of erosion that no key changes; docs/erosion.md explains the method. */
#ifndef KERNELS_EROSION_EROSION_NUMBERS_H
#define KERNELS_EROSION_EROSION_NUMBERS_H

/* Shares of the way that one step of cutting goes toward its solution. */
#define CUT_RELAXATION 0.7f
#define FLOW_RELAXATION 0.75f

#define CORNER_PULL 0.75f /* a drop to a corner counts for so much, in choosing a receiver */
#define PIT_HOLDING 0.9f  /* the share of its flow that a pit keeps */

/* A stream's power falls with the rock's hardness, and under sediment to a share of it. */
#define YIELD_PER_HARDNESS 0.7f
#define LEAST_YIELD 0.1f
#define BURIED_YIELD 0.4f
#define BARE_YIELD_GAIN 0.6f     /* 1 - BURIED_YIELD */
#define SEDIMENT_LOOSENESS 30.0f /* how much faster a dam of sediment is breached than rock */

/* What the slope at which a bank falls in gains, as a share of the talus. */
#define TALUS_PER_HARDNESS 0.25f
#define TALUS_LEAST_HARDNESS (-1.5f) /* softer rock stands no worse */
#define TALUS_SCATTER 0.15f          /* at random, from cell to cell */
#define TALUS_OF_CAPROCK 5.0f

/* Caprock is the upper half of a terrace's step, moved up by a share of one. */
#define CAPROCK_LIFT 0.06f
#define CAPROCK_ONSET 8.0f /* 1 over the share of a step in which it hardens */

/* A stream's size is the root of the cells that it drains. */
#define LEAST_LADEN_SIZE 2.0f /* a smaller one drops no sediment */
#define DROP_ONSET 6.0f       /* how fast the load that it drops grows from level ground */

/* What one step of settling moves to or from a side and a corner: shares of the excess height, and
   of the wetness. */
#define SIDE_SLIDING 0.17f
#define CORNER_SLIDING 0.05f
#define SIDE_SOAKING 0.9f
#define CORNER_SOAKING 0.86f

/* Shares of a neighbor's flow that the flow layer shows. */
#define SIDE_SPILLAGE 0.08f
#define CORNER_SPILLAGE 0.02f

/* Refining raises a crest by its bulge, and a hollow by this share of that. */
#define HOLLOW_FILLING 0.25f

/* Ice fills the valleys of streams more and more from the least size on. The trough of a smaller
   one floats NO_TROUGH of its first rises above the ground. */
#define LEAST_GLACIER 4.0f
#define PER_GLACIER 0.1f /* 1 over the span of sizes in which it does */
#define NO_TROUGH 30.0f

/* The least share of its height above the shore that land keeps, and the most that erosion
   multiplies the depth of the sea by. */
#define DRY_SHARE 9.765625e-4f
#define DEEPENING 16.0f

#endif
