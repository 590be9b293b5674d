#include "clients/cli/convert/convert.h"

#include "clients/cli/convert/draco.h"
#include "clients/cli/convert/fbx.h"
#include "clients/cli/convert/glb.h"

status convert_mesh(const char *path, buffer *file)
{
    if (fbx_is(file))
        return fbx_to_glb(path, file);
    glb document = {0};
    status result = STATUS_OK;
    if (glb_open(&document, file) &&
        (glb_has_outside_buffers(&document) || draco_is_in(&document))) {
        result = glb_gather(&document, path);
        if (result == STATUS_OK && draco_is_in(&document))
            result = draco_expand(&document, path);
        if (result == STATUS_OK)
            result = glb_write(document.root, &document.binary, file);
    }
    glb_release(&document);
    return result;
}
