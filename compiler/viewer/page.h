/* The viewer's page. */
#ifndef VIEWER_PAGE_H
#define VIEWER_PAGE_H

#include "compiler/preview/picture.h"

/* With its styles and scripts, as embed.sh joins them. As it is, it asks its server for scenes. */
extern const unsigned char viewer_page[];
extern const size_t viewer_page_size;

/* The page with the scene in it. False, with the reason, past a limit. */
bool write_scene_page(const scene *view, const picture_options *options, FILE *out,
                      stvm_error *error);

#endif
