/* One tile on its way through the device: its tables go up, its passes run, and its results are
   packed and copied to host memory or to a store. Several flights are under way at once, and each
   may have a thread of its own. */
#ifndef GPU_FLIGHT_H
#define GPU_FLIGHT_H

#include "gpu/workshop.h"

/* A zeroed Flight is ready to launch, and freeing zeroes it again. */
void flight_free(const Workshop *workshop, Flight *flight);

/* The size of the largest buffer that a plan needs, besides that of the assets. */
VkDeviceSize flight_largest_buffer(const Plan *plan);

/* Submits the flight's plan, and waits only for the early parts of a long one. VK_INCOMPLETE says
   that the lookout stopped it between those, which leaves the device idle. */
VkResult flight_launch(Workshop *workshop, Flight *flight, Lookout lookout);

/* Waits for it, and copies the results to their destinations. */
VkResult flight_land(Workshop *workshop, Flight *flight);

#endif
