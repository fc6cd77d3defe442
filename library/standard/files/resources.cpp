#include "library/standard/files/resources.h"

#include <algorithm>
#include <vector>

#include "runtime/lifecycle/shutdown.h"
#include "runtime/model/runtime.h"

namespace calf::files {
namespace {

void close_resources();

struct ResourceList {
    ResourceList() { set_resource_closer(close_resources); }

    RingLink ring;
    int64_t last_id = 3; // The standard streams come first.
};

std::vector<Ref<ListedResource>> resources_by_id() {
    RingLink& ring = runtime().state<ResourceList>().ring;
    std::vector<Ref<ListedResource>> resources;
    for (RingLink* link = ring.next(); link != &ring; link = link->next()) {
        const auto& resource = static_cast<ListedResource&>(*link);
        if (resource.refcount != 0) resources.emplace_back(resource); // Or else it is closing as it dies.
    }
    std::sort(resources.begin(), resources.end(),
              [](const auto& left, const auto& right) { return left->id < right->id; });
    return resources;
}

void close_resources() {
    const std::vector<Ref<ListedResource>> resources = resources_by_id();
    std::for_each(resources.rbegin(), resources.rend(), [](const Ref<ListedResource>& resource) {
        run_despite_failure([&] { resource->close_at_end(); });
        handle_uncaught();
    });
}

} // namespace

int64_t take_resource_id() {
    return ++runtime().state<ResourceList>().last_id;
}

RingLink::~RingLink() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
}

void RingLink::insert_before(RingLink& other) {
    previous_ = other.previous_;
    next_ = &other;
    previous_->next_ = other.previous_ = this;
}

ListedResource::ListedResource(int64_t resource_id) : Resource(resource_id) {
    insert_before(runtime().state<ResourceList>().ring);
}

ArrayRef live_resources() {
    ArrayRef list = Array::make_hash();
    for (const Ref<ListedResource>& resource : resources_by_id()) {
        list->set(resource->id, *resource);
    }
    return list;
}

} // namespace calf::files
