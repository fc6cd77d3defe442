#include "embed/zend/objects.h"

#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/faces.h"
#include "embed/zend/handlers.h"
#include "embed/zend/table.h"
#include "runtime/classes/instances.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

// The engine makes an object before create_object runs, so zend_objects_store_put() finds it here.
struct Creation {
    Object* awaiting_storage = nullptr;
};

class Storage final : public NativeState {
public:
    Storage() = default;
    Storage(const Storage& original) : NativeState(original), is_engine_clone(true) {} // clone_obj fills it.
    ~Storage() override { free(); }

    void free() noexcept {
        void* storage = std::exchange(data, nullptr);
        if (storage != nullptr && free_handler != nullptr) Call().run([&] { free_handler(storage); });
    }

    void destruct() override {
        if (data != nullptr && destruct_handler != nullptr)
            run_extension([this] { destruct_handler(data, object().id()); });
    }

    ArrayRef cast_properties() override { return properties_from_handler(object(), false); }
    ArrayRef debug_properties() override { return properties_from_handler(object(), true); }
    std::optional<int> compare(Object& other) override { return compare_by_handler(object(), other); }

    void* data = nullptr;
    const zend_object_handlers* handlers = zend_get_std_object_handlers();
    zend_objects_store_dtor_t destruct_handler = nullptr;
    zend_objects_free_object_storage_t free_handler = nullptr;
    zend_objects_store_clone_t clone_handler = nullptr;
    bool is_engine_clone = false;
};

Storage* storage_of(const Object& object) {
    return object.cls().native == &storage_layout() ? &object.native<Storage>() : nullptr;
}

Object& object_with(zend_object_handle handle) {
    Object* object = handle < runtime().objects.end_id() ? runtime().objects.at(handle) : nullptr;
    if (object == nullptr) fatal_error("An extension used the invalid object handle {}", handle);
    return *object;
}

// `original` is null for `new`.
void create_storage(Object& object, Object* original) {
    Object*& awaiting = runtime().state<Creation>().awaiting_storage;
    Object* outer = std::exchange(awaiting, &object);
    Call call;
    call.run([&] {
        zend_class_entry& entry = entry_for(object.cls());
        const zend_object_value created = original != nullptr
                                              ? value_for(*original).handlers->clone_obj(call.lend(*original))
                                              : entry.create_object(&entry);
        object_for(created);
    });
    awaiting = outer;
    check_pending();
}

void initialize(Object& object) {
    create_storage(object, nullptr);
}

void finish_clone(Object& copy, Object& original) {
    if (value_for(original).handlers->clone_obj == nullptr) {
        copy.mark_destructed();
        throw_error("Trying to clone an uncloneable object of class {}", original.cls().display_name());
    }
    create_storage(copy, &original);
}

constexpr NativeLayout kStorageLayout = [] {
    NativeLayout layout = kLayoutOf<Storage>;
    layout.initialize = initialize;
    layout.finish_clone = finish_clone;
    return layout;
}();

// For C code that calls a create_object or clone_obj handler itself.
Object& make_object_for(const zend_object& storage) {
    const Class& cls = class_of(*storage.ce);
    if (cls.native != &storage_layout())
        fatal_error("Class {} has no create_object handler", cls.display_name());
    return *Object::make(cls).leak();
}

} // namespace

const NativeLayout& storage_layout() {
    return kStorageLayout;
}

zend_object_value value_for(const Object& object) {
    const Storage* storage = storage_of(object);
    return {object.id(), storage != nullptr ? storage->handlers : zend_get_std_object_handlers()};
}

Object& object_for(const zend_object_value& value) {
    Object& object = object_with(value.handle);
    Storage* storage = storage_of(object);
    const zend_object_handlers* standard = zend_get_std_object_handlers();
    if (storage != nullptr && storage->handlers == standard && value.handlers != nullptr &&
        value.handlers != standard) {
        storage->handlers = value.handlers;
        route_to_handlers(object.cls(), *value.handlers);
    }
    return object;
}

void free_all_storage() {
    for (uint32_t id = 1; id < runtime().objects.end_id(); ++id) {
        const ObjectRef object = ObjectRef::share(runtime().objects.at(id));
        if (Storage* storage = object ? storage_of(*object) : nullptr) storage->free();
    }
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

int object_init_ex(zval* z, zend_class_entry* ce) {
    ObjectRef object;
    attempt([&] { object = instantiate(class_of(*ce)); });
    if (!object) throw Unwind{}; // PHP 5 bails out too, so no caller checks. The exception waits in the call.
    set_value(z, std::move(object));
    return SUCCESS;
}

zend_object_handle zend_objects_store_put(void* data, zend_objects_store_dtor_t destruct,
                                          zend_objects_free_object_storage_t free_storage,
                                          zend_objects_store_clone_t clone) {
    Object* awaiting = std::exchange(runtime().state<Creation>().awaiting_storage, nullptr);
    Object& object = awaiting != nullptr ? *awaiting : make_object_for(*static_cast<zend_object*>(data));
    auto& storage = object.native<Storage>();
    storage.data = data;
    storage.destruct_handler = destruct;
    storage.free_handler = free_storage;
    storage.clone_handler = clone;
    return object.id();
}

void* zend_object_store_get_object_by_handle(zend_object_handle handle) {
    Object& object = object_with(handle);
    if (const Storage* storage = storage_of(object)) return storage->data;
    // Any other object has only the standard part, which lasts as long as the call.
    auto* standard = static_cast<zend_object*>(emalloc(sizeof(zend_object)));
    *standard = {.ce = &entry_for(object.cls())};
    Call& call = Call::current();
    ZVAL_STRINGL(call.lend(nullptr), standard, 0, 0);
    standard->properties = zend_std_get_properties(call.lend(object));
    return standard;
}

void zend_objects_store_add_ref_by_handle(zend_object_handle handle) {
    object_with(handle).retain();
}

void zend_objects_store_del_ref_by_handle(zend_object_handle handle) {
    release(ObjectRef::adopt(&object_with(handle)));
}

// When the engine calls this as a destructor, __destruct() has run already, and does not run again.
void zend_objects_destroy_object(zend_object* /*storage*/, zend_object_handle handle) {
    if (!object_with(handle).is_destructed()) attempt([&] { object_with(handle).destruct(); });
}

// The engine's own `clone` copies the properties before it asks for storage, and calls __clone() after.
void zend_objects_clone_members(zend_object* /*copy*/, zend_object_value copy_value,
                                zend_object* /*original*/, zend_object_handle original_handle) {
    Object& copy = object_with(copy_value.handle);
    if (const Storage* storage = storage_of(copy); storage != nullptr && storage->is_engine_clone) return;
    attempt([&] {
        copy_properties(object_with(original_handle), copy);
        if (const Function* hook = copy.cls().magic.clone) bound_method(copy, *hook)();
    });
}

// A class with storage gets a fresh one.
zend_object_value zend_objects_clone_obj(zval* object) {
    Object& original = *object_in(object);
    if (storage_of(original) == nullptr) {
        ObjectRef copy;
        if (!attempt([&] { copy = clone_object(original, &original.cls()); })) throw Unwind{};
        return value_for(*copy.leak());
    }
    zend_class_entry& entry = entry_for(original.cls());
    const zend_object_value copy = entry.create_object(&entry);
    zend_objects_clone_members(nullptr, copy, nullptr, original.id());
    return copy;
}

zend_object_value zend_objects_store_clone_obj(zval* object) {
    const Storage* original = storage_of(*object_in(object));
    if (original == nullptr || original->clone_handler == nullptr) {
        fatal_error("Trying to clone uncloneable object of class {}", Z_OBJCE_P(object)->name);
    }
    void* copy = nullptr;
    original->clone_handler(original->data, &copy);
    return {zend_objects_store_put(copy, original->destruct_handler, original->free_handler,
                                   original->clone_handler),
            original->handlers};
}
