/* The two loops over pixels that a phone's frame would otherwise spend most of its time in,
 * written so that the compiler vectorises them. Each does its pygame function's work for the
 * game's own pixel format, with the same result, and returns false for any other. */

#include <stdbool.h>

#include "_blit_info.h"

static bool is_opaque_xrgb(const SDL_PixelFormat *format)
{
    return format->format == SDL_PIXELFORMAT_XRGB8888;
}

/* Surface.blit, of an image that has an alpha of its own as well as one for each pixel. */
bool blend_faded(const SDL_BlitInfo *blit)
{
    if (!is_opaque_xrgb(blit->dst))
        return false;
    const int width = blit->width;
    const Uint32 fade = blit->src_blanket_alpha;
    for (int y = 0; y < blit->height; y++) {
        const Uint32 *from = (Uint32 *)(blit->s_pixels + y * (4 * width + blit->s_skip));
        Uint32 *to = (Uint32 *)(blit->d_pixels + y * (4 * width + blit->d_skip));
        for (int x = 0; x < width; x++) {
            Uint32 alpha = (from[x] >> 24) * fade * 0x8081 >> 23; /* Divided by 255. */
            Uint32 red_blue = (to[x] & 0xff00ff) * (256 - alpha) + (from[x] & 0xff00ff) * (alpha + 1);
            Uint32 green = (to[x] & 0xff00) * (256 - alpha) + (from[x] & 0xff00) * (alpha + 1);
            to[x] = (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
        }
    }
    return true;
}

/* image.tobytes(surface, "RGBA"), which is how a frame reaches the canvas. */
bool copy_as_rgba(const SDL_Surface *surface, char *bytes)
{
    if (!is_opaque_xrgb(surface->format) || surface->pitch != 4 * surface->w)
        return false;
    const Uint32 *from = surface->pixels;
    Uint32 *to = (Uint32 *)bytes;
    for (int count = surface->w * surface->h, i = 0; i < count; i++)
        to[i] = 0xff000000 | from[i] << 16 | (from[i] & 0xff00) | (from[i] >> 16 & 0xff);
    return true;
}
