/* The systems that a folder can hold. Each function writes all of its kind that it finds, and says
 * whether there was any. Errors go to the workspace. */
#ifndef FORMATS_PACKS_IMPORTERS_H
#define FORMATS_PACKS_IMPORTERS_H

#include "compiler/formats/packs/pack.h"

bool import_jigsaw_pack(pack *folder);
bool import_lost_cities(pack *folder);
/* With `only`, just that palette or blueprint, and the templates that it uses. */
bool import_tiles(pack *folder, pack_file *only);

#endif
