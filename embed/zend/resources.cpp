#include "embed/zend/resources.h"

#include <algorithm>
#include <cstdarg>
#include <deque>
#include <map>
#include <string>
#include <utility>

#include "embed/zend/call.h"
#include "library/standard/files/opening.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

struct ResourceType {
    std::string name;
    rsrc_dtor_func_t destructor;
    rsrc_dtor_func_t persistent_destructor;
};

class ExtensionResource final : public Resource {
public:
    ExtensionResource(void* pointer, int type)
        : Resource(files::take_resource_id()), entry{pointer, type, 1} {}
    ~ExtensionResource() override;

    bool is_closed() const override { return is_closed_; }
    std::string_view kind() const override;
    void close();

    zend_rsrc_list_entry entry;
    bool is_listed = true;

private:
    bool is_closed_ = false;
};

// An extension's resource is listed for as long as it lives, and any other while C code holds it.
struct Listing {
    Resource* resource = nullptr;
    ExtensionResource* own = nullptr;
    int counts = 0;      // That C code holds.
    int bare_counts = 0; // Those among them that no zval holds.
};

struct Resources {
    std::deque<ResourceType> types; // Numbered from 1.
    std::map<int64_t, Listing> by_id;
    HashTable persistent{};
};

Resources& resources() {
    return runtime().state<Resources>();
}

const ResourceType* find_type(int type) {
    const auto& types = resources().types;
    return type >= 1 && static_cast<size_t>(type) <= types.size() ? &types[type - 1] : nullptr;
}

Listing* find_listing(int64_t id) {
    const auto found = resources().by_id.find(id);
    return found != resources().by_id.end() ? &found->second : nullptr;
}

ExtensionResource::~ExtensionResource() {
    if (!is_listed) return;
    resources().by_id.erase(id);
    if (!is_closed_) Call().run([this] { close(); });
}

std::string_view ExtensionResource::kind() const {
    const ResourceType* type = is_closed_ ? nullptr : find_type(entry.type);
    return type != nullptr ? std::string_view(type->name) : "Unknown";
}

void ExtensionResource::close() {
    if (std::exchange(is_closed_, true)) return;
    const ResourceType* type = find_type(entry.type);
    if (type != nullptr && type->destructor != nullptr) type->destructor(&entry);
}

void destroy_persistent(void* data) {
    auto* entry = static_cast<zend_rsrc_list_entry*>(data);
    const ResourceType* type = find_type(entry->type);
    if (type != nullptr && type->persistent_destructor != nullptr) type->persistent_destructor(entry);
}

void* refuse_resource(const char* format, const char* type_name) {
    if (type_name != nullptr) php_error_docref(nullptr, E_WARNING, format, type_name);
    return nullptr;
}

} // namespace

int64_t hold_resource(Resource& resource) {
    Listing& listing = resources().by_id[resource.id];
    listing.resource = &resource;
    ++listing.counts;
    resource.retain();
    return resource.id;
}

void release_resource(int64_t id) {
    Listing* listing = find_listing(id);
    if (listing == nullptr || listing->counts == 0) return;
    Value held = Ref<Resource>::adopt(listing->resource);
    listing->bare_counts = std::min(listing->bare_counts, --listing->counts);
    if (listing->counts == 0 && listing->own == nullptr) resources().by_id.erase(id);
    release(std::move(held));
}

Value resource_with_id(int64_t id) {
    const Listing* listing = find_listing(id);
    return listing != nullptr ? Value(*listing->resource) : Value();
}

void close_all_resources() {
    auto& by_id = resources().by_id;
    while (!by_id.empty()) {
        const int64_t id = by_id.rbegin()->first;
        const Ref<Resource> resource = *by_id[id].resource;
        if (ExtensionResource* own = by_id[id].own) {
            Call().run([own] { own->close(); });
            own->is_listed = false;
        }
        resource->refcount -= by_id[id].counts;
        by_id.erase(id);
    }
    Call().run([] { zend_hash_destroy(&resources().persistent); });
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

int zend_register_list_destructors_ex(rsrc_dtor_func_t destructor, rsrc_dtor_func_t persistent_destructor,
                                      const char* type_name, int /*module_number*/) {
    resources().types.push_back(
        {type_name != nullptr ? type_name : "Unknown", destructor, persistent_destructor});
    return static_cast<int>(resources().types.size());
}

int zend_fetch_list_dtor_id(const char* type_name) {
    for (int type = 1; find_type(type) != nullptr; ++type) {
        if (find_type(type)->name == type_name) return type;
    }
    return 0;
}

int zend_list_insert(void* pointer, int type) {
    ExtensionResource* resource = make_cell<ExtensionResource>(pointer, type).leak();
    resources().by_id[resource->id] = {resource, resource, 1, 1};
    return static_cast<int>(resource->id);
}

void calf_zend_set_resource(zval* z, long id) {
    calf_zend_set_long(z, IS_RESOURCE, id);
    if (Listing* listing = find_listing(id)) --listing->bare_counts;
}

int zend_list_addref(long id) {
    Listing* listing = find_listing(id);
    if (listing == nullptr) return FAILURE;
    hold_resource(*listing->resource);
    ++listing->bare_counts;
    return SUCCESS;
}

// In PHP 5 a variable and the argument made from it share one count, so taking that one closes the resource.
int zend_list_delete(long id) {
    Listing* listing = find_listing(id);
    if (listing != nullptr && listing->bare_counts > 0) {
        --listing->bare_counts;
        release_resource(id);
        return SUCCESS;
    }
    if (listing == nullptr || listing->own == nullptr || listing->own->is_closed()) return FAILURE;
    Ref<ExtensionResource> held = *listing->own;
    held->close();
    return SUCCESS;
}

void* zend_list_find(long id, int* type) {
    const Listing* listing = find_listing(id);
    const bool is_open = listing != nullptr && listing->own != nullptr && !listing->own->is_closed();
    *type = is_open ? listing->own->entry.type : -1;
    return is_open ? listing->own->entry.ptr : nullptr;
}

const char* zend_rsrc_list_get_rsrc_type(long id) {
    const Listing* listing = find_listing(id);
    return listing != nullptr && !listing->resource->is_closed() ? listing->resource->kind().data() : nullptr;
}

void* zend_fetch_resource(zval** passed, int default_id, const char* type_name, int* found_type,
                          int type_count, ...) {
    if (default_id == -1 && passed == nullptr) return refuse_resource("no %s resource supplied", type_name);
    if (default_id == -1 && Z_TYPE_PP(passed) != IS_RESOURCE) {
        return refuse_resource("supplied argument is not a valid %s resource", type_name);
    }
    const long id = default_id == -1 ? Z_RESVAL_PP(passed) : default_id;
    if (zend_rsrc_list_get_rsrc_type(id) == nullptr) {
        return refuse_resource(fmt::format("{} is not a valid %s resource", id).c_str(), type_name);
    }

    int type = 0;
    void* pointer = zend_list_find(id, &type);
    bool is_wanted = false;
    va_list types;
    va_start(types, type_count);
    for (int index = 0; index < type_count; ++index) {
        is_wanted |= va_arg(types, int) == type;
    }
    va_end(types);
    if (!is_wanted) return refuse_resource("supplied resource is not a valid %s resource", type_name);
    if (found_type != nullptr) *found_type = type;
    return pointer;
}

HashTable* calf_zend_persistent_list() {
    HashTable& list = resources().persistent;
    if (list.calf_table == nullptr) calf_zend_hash_init(&list, destroy_persistent, 1);
    return &list;
}
