#include "runtime/classes/instances.h"
#include "vm/general/handlers.h"
#include "vm/generators/generator.h"

namespace calf::general {
namespace {

Generator& generator_of(const Step& step) {
    return *Generator::running_in(step.frame);
}

Value take_yielded(Step& step) {
    if (!step.has(1) || !step.frame.function->declaration.returns_reference) return std::move(step.read(1));
    if (step.held(1).is_reference()) return std::move(step.held(1));
    notice("Only variable references should be yielded by reference");
    return std::move(step.read(1));
}

} // namespace

void yield(Step& step) {
    Generator& generator = generator_of(step);
    if (generator.is_closing()) throw_error("Cannot yield from finally in a force-closed generator");
    generator.drop_yielded();
    Value value = take_yielded(step);
    generator.yield(std::move(value), step.has(2) ? &step.read(2) : nullptr);
    step.release_operands();
    step.continue_at(generator.pause());
}

void yield_from(Step& step) {
    Generator& generator = generator_of(step);
    if (generator.is_closing()) throw_error("Cannot use \"yield from\" in a force-closed generator");
    const Value& source = read_unpacked(step);
    if (source.is_array()) {
        generator.delegate_to(source.as_array());
    } else if (!source.is_object() || !source.as_object().cls().is_traversable) {
        throw_error("Can use \"yield from\" only with arrays and Traversables");
    } else if (Generator* inner = Generator::of(source.as_object())) {
        generator.delegate_to(*inner);
    } else {
        generator.delegate_to(iterate(source.as_object()));
    }
    step.release_operands();
    step.continue_at(generator.pause());
}

void return_from_generator(Step& step) {
    Generator& generator = generator_of(step);
    generator.finish_with(std::move(step.read(1)));
    step.continue_at(generator.pause());
}

} // namespace calf::general
