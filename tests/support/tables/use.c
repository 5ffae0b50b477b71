#include "gadget_loader.h"

#include <stdio.h>

int main(void)
{
    gadget_device one = gadget_open(1), two = gadget_open(2);
    gadget_point point = {1.5, 2.5, 40};
    DeviceTable first, second;
    FoundTable found;
    RootTable root;
    ApiTable api;
    SlotTable slots;
    gadget_status status;

    DeviceTable_load(&first, one);
    DeviceTable_load(&second, two);
    printf("each device has its own: %d %d\n", DeviceTable_gadget_scale_ext(&first, one, 2),
           DeviceTable_gadget_scale_ext(&second, two, 2));
    printf("exported too: %d %d\n", gadget_id(two), DeviceTable_gadget_id(&second, two));
    point = DeviceTable_gadget_mirror_ext(&second, two, point);
    printf("record: %g %g %d\n", point.x, point.y, point.tag);
    printf("has: %d %d %d %d\n", DeviceTable_has(&first, "gadget_count_ext"),
           DeviceTable_has(&second, "gadget_count_ext"), DeviceTable_has(&first, ""),
           DeviceTable_address_of(&first, "gadget_id") == DeviceTable_address_of(&second, "gadget_id"));
    printf("missing status: %d %d\n", DeviceTable_gadget_reset_ext(&first, one),
           DeviceTable_gadget_reset_ext(&second, two));
    FoundTable_load(&found);
    printf("stored by the resolver: %d %d\n", FoundTable_gadget_count_ext(&found, one),
           FoundTable_gadget_reset_ext(&found, one));

    if (!RootTable_load(&root) || !ApiTable_load_(&api, &root, GADGET_VERSION))
        return 0;
    printf("returned: %d %d %d\n", ApiTable_subtract(&api, 8, 3), ApiTable_load(&api),
           ApiTable_later(&api));
    printf("too new: %d\n", !ApiTable_load_(&api, &root, 4) && !ApiTable_has(&api, "subtract"));
    status = SlotTable_load(&slots, 5);
    printf("filled: %d %g\n", status, SlotTable_gadget_halve(&slots, 3));
    status = SlotTable_load(&slots, 6);
    printf("refused: %d %d\n", status, SlotTable_has(&slots, "gadget_halve"));

    printf("successes: %d %d %d\n", gadget_is_success(0), gadget_is_success(1), gadget_is_success(-1));
    printf("names: %s %d\n", gadget_status_name(-1), !gadget_status_name(3));
    fflush(stdout);
    DeviceTable_gadget_count_ext(&second, two);
    return 0;
}
