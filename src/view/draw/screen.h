/* Puts one frame together: flat sheets of pixels in the viewport, and the controls over them. */
#ifndef VIEW_DRAW_SCREEN_H
#define VIEW_DRAW_SCREEN_H

#include "view/draw/swapchain.h"

enum { MAX_SHEETS = 3 };

/* A texture at its place in the window, in pixels. */
typedef struct ScreenSheet {
    const Texture *texture;
    ScreenBox box;
    uint32_t row_count; /* the rows that are filled, from the top */
} ScreenSheet;

typedef struct Composition {
    VkExtent2D window;
    ScreenBox viewport;
    ScreenBox image; /* what lies outside is dimmed */
    ScreenSheet sheets[MAX_SHEETS];
    uint32_t sheet_count;
} Composition;

/* What lies under the viewport's sheets, and over them. */
typedef struct ScreenDressing {
    uint32_t background; /* 0xRRGGBBAA */
    void (*record_controls)(VkCommandBuffer commands);
} ScreenDressing;

typedef struct Screen {
    ScreenDressing dressing;
    DrawingDevice device;
    Textures textures;
    Swapchain swapchain;
    ShaderPipeline sheet_pipeline;
} Screen;

/* `device` is an index into rw_devices, or -1 for the best that can show in the window. On failure
   there is nothing to destroy. The screen must stay at its address. */
rw_status screen_create(Screen *screen, GLFWwindow *window, int32_t device, ScreenDressing dressing,
                        rw_error *error);
void screen_destroy(Screen *screen);

/* Both add the controls that were last built. False means that the frame must be drawn again. */
bool screen_show(Screen *screen, const Composition *composition);
rw_status screen_save(Screen *screen, const Composition *composition, const char *path,
                      rw_error *error);

#endif
