#include "plan/steps/formula.h"

static int operation_of(TermKind kind) {
    static const int operations[] = {
        [TERM_ABS] = OPERATION_ABS,           [TERM_ADD] = OPERATION_ADD,
        [TERM_SUBTRACT] = OPERATION_SUBTRACT, [TERM_MULTIPLY] = OPERATION_MULTIPLY,
        [TERM_MIN] = OPERATION_MIN,           [TERM_MAX] = OPERATION_MAX,
        [TERM_CLAMP] = OPERATION_CLAMP,       [TERM_MIX] = OPERATION_MIX,
        [TERM_ABOVE] = OPERATION_ABOVE,       [TERM_BELOW] = OPERATION_BELOW};
    return operations[kind];
}

/* A pass for each operation. Each place on the stack gets a plane when it first needs one. */
static void plan_operations(Cells cells, const Formula *formula, const Operand *values,
                            Plane result) {
    Operand stack[MAX_FORMULA_TERMS + 2] = {{.varies = false}};
    Plane planes[MAX_FORMULA_TERMS] = {result};
    int32_t depth = 0;
    for (int32_t index = 0; index < formula->count; index++) {
        TermKind kind = formula->terms[index].kind;
        int count = operand_count(kind);
        depth -= count;
        Operand *top = &stack[depth];
        if (count > 0) {
            if (planes[depth].stride == 0) planes[depth] = field_plane(cells);
            plan_operation(cells, operation_of(kind), top[0], top[count > 1], top[count - 1],
                           planes[depth]);
        }
        *top = count > 0 ? plane_operand(planes[depth]) : values[index];
        depth++;
    }
    if (formula->count == 1) plan_fill(cells, result, stack[0]);
}

typedef struct Instruction {
    int operation, source;
    Operand value;
} Instruction;

typedef struct Program {
    Instruction instructions[2 * MAX_FORMULA_TERMS];
    int32_t count;
} Program;

/* Whether the instruction so far from the end pushes from that source. */
static bool pushes(const Program *program, int32_t from_end, int source) {
    if (program->count < from_end) return false;
    const Instruction *instruction = &program->instructions[program->count - from_end];
    return instruction->operation == OPERATION_COPY && instruction->source == source;
}

static void add_value(Program *program, Operand value) {
    program->instructions[program->count++] =
        (Instruction){OPERATION_COPY, value.varies ? FROM_PLANE : FROM_NUMBER, value};
}

/* An operand that was just pushed is taken straight from its source instead. */
static void add_operation(Program *program, int operation) {
    Instruction *last = &program->instructions[program->count > 0 ? program->count - 1 : 0];
    bool ends_in_number = pushes(program, 1, FROM_NUMBER);
    if (operation == OPERATION_MULTIPLY && ends_in_number && pushes(program, 2, FROM_PLANE)) {
        last[-1].source = FROM_PRODUCT;
        last[-1].value.number = last->value.number;
        program->count--;
    } else if (operation == OPERATION_CLAMP && ends_in_number && pushes(program, 2, FROM_NUMBER)) {
        last[-1].operation = OPERATION_MAX;
        last->operation = OPERATION_MIN;
    } else if (operation != OPERATION_ABS && program->count > 0 &&
               last->operation == OPERATION_COPY) {
        last->operation = operation;
    } else {
        program->instructions[program->count++] =
            (Instruction){.operation = operation,
                          .source = operation == OPERATION_ABS ? FROM_NUMBER : FROM_STACK};
    }
}

static bool is_easing(TermKind kind) {
    return kind == TERM_ABOVE || kind == TERM_BELOW;
}

/* Marks the term at which the softness of each `above` and `below` starts. */
static void find_softnesses(const Formula *formula, bool *starts_softness) {
    int32_t starts[MAX_FORMULA_TERMS] = {0}, depth = 0; /* of the values on the stack */
    for (int32_t index = 0; index < formula->count; index++) {
        TermKind kind = formula->terms[index].kind;
        if (is_easing(kind)) starts_softness[starts[depth - 1]] = true;
        if (operand_count(kind) == 0) starts[depth] = index;
        depth += 1 - operand_count(kind);
    }
}

/* Returns how deep a stack it may need. */
static int32_t compile(const Formula *formula, const Operand *values, Program *program) {
    int32_t depth = 0, deepest = 0;
    bool starts_softness[MAX_FORMULA_TERMS] = {false};
    find_softnesses(formula, starts_softness);
    program->count = 0;
    for (int32_t index = 0; index < formula->count; index++) {
        if (starts_softness[index]) add_operation(program, OPERATION_SUBTRACT);
        int count = operand_count(formula->terms[index].kind);
        if (count == 0) add_value(program, values[index]);
        if (count > 0) add_operation(program, operation_of(formula->terms[index].kind));
        depth += 1 - count;
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}

static void plan_program(Cells cells, const Program *program, Plane result) {
    Plan *plan = cells.plan;
    int32_t first = plan_table(plan, (size_t)program->count * INSTRUCTION_WORDS), word = first;
    for (int32_t index = 0; index < program->count; index++, word += INSTRUCTION_WORDS) {
        const Instruction *instruction = &program->instructions[index];
        plan_put_word(plan, word + INSTRUCTION_OPERATION, (uint32_t)instruction->operation);
        plan_put_word(plan, word + INSTRUCTION_SOURCE, (uint32_t)instruction->source);
        plan_put_float(plan, word + INSTRUCTION_NUMBER, instruction->value.number);
        plan_put_word(plan, word + INSTRUCTION_OFFSET, (uint32_t)instruction->value.plane.offset);
        plan_put_word(plan, word + INSTRUCTION_STRIDE, (uint32_t)instruction->value.plane.stride);
    }
    plan_program_pass(plan, (Variant){0}, cells.grid.width, cells.grid.height,
                      (ProgramPass){first, word, result});
}

void plan_formula(Cells cells, const Formula *formula, const Operand *values, bool saturated,
                  Plane result) {
    Program program;
    if (cells.gradient || compile(formula, values, &program) > PROGRAM_STACK) {
        plan_operations(cells, formula, values, result);
        if (saturated) plan_saturation(cells, result);
        return;
    }
    if (saturated && !is_easing(formula->terms[formula->count - 1].kind)) {
        add_value(&program, number_operand(0));
        add_value(&program, number_operand(1));
        add_operation(&program, OPERATION_CLAMP);
    }
    plan_program(cells, &program, result);
}
