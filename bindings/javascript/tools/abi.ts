// Asks Clang for the library's interface on wasm32. It writes that as src/generated/abi.ts, and the
// functions that the package calls as the linker's list of exports.
//     abi.js CLANG EXPORTS

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** The part of a node of Clang's syntax tree that matters here. */
interface Declaration {
    kind: string;
    name?: string;
    value?: string;
    type?: { qualType: string };
    inner?: Declaration[];
}

/** So many elements of a typed array, or with none something that is only an address. */
interface Elements {
    array: string;
    length: number;
}

const OURS = /^(rw|host)_/;
const SCALARS: Record<string, string> = {
    _Bool: "Uint8Array",
    bool: "Uint8Array",
    char: "Uint8Array",
    "unsigned char": "Uint8Array",
    int: "Int32Array",
    "unsigned int": "Uint32Array",
    "unsigned long": "Uint32Array",
    "unsigned long long": "BigUint64Array",
    float: "Float32Array",
    double: "Float64Array",
};

const [clang = "", exportsFile = ""] = process.argv.slice(2);

function dump(...options: string[]): string {
    const common = ["--target=wasm32-wasi", "-fsyntax-only", "-I../../include", "host.h"];
    const passed = options.flatMap((option) => ["-Xclang", option]);
    return execFileSync(clang, [...common, ...passed], { encoding: "utf8", maxBuffer: 1 << 28 });
}

const unit: Declaration = JSON.parse(dump("-ast-dump=json"));
const records = dump("-fdump-record-layouts-simple", "-fdump-record-layouts-complete");

function children(parent: Declaration, kind: string): Declaration[] {
    return (parent.inner ?? []).filter((child) => child.kind === kind);
}

function find(kind: string, name: string): Declaration | undefined {
    return children(unit, kind).findLast((each) => each.name === name);
}

function typeOf(declaration: Declaration): string {
    return declaration.type?.qualType ?? "";
}

function withoutTypedefs(type: string): string {
    const definition = find("TypedefDecl", type.replace(/^const /, ""));
    return definition ? withoutTypedefs(typeOf(definition)) : type;
}

function isStruct(type: string): boolean {
    return /^struct \w+$/.test(withoutTypedefs(type));
}

function fieldsOf(struct: string): Declaration[] {
    const record = find("RecordDecl", struct.replace("struct ", ""));
    return record ? children(record, "FieldDecl") : [];
}

/** A struct whose members have one type counts as an array of that. */
function elementsOf(stated: string): Elements {
    const type = withoutTypedefs(stated);
    const [, item, count] = /^(.+?) ?\[(\d+)\]$/.exec(type) ?? [];
    if (item) {
        const { array, length } = elementsOf(item);
        return { array, length: length * Number(count) };
    }
    if (isStruct(type)) {
        const members = fieldsOf(type).map((field) => elementsOf(typeOf(field)));
        const array = members[0]?.array ?? "Uint8Array";
        const alike = members.every((member) => member.array === array && member.length > 0);
        return { array, length: alike ? members.reduce((sum, each) => sum + each.length, 0) : 0 };
    }
    const array = type.includes("*") || type.startsWith("enum ") ? "Uint32Array" : SCALARS[type];
    if (!array) throw new Error(`no typed array holds a ${type}`);
    return { array, length: 1 };
}

function layouts(): string[] {
    const layout = /Type: struct (\w+)\s+Layout:.*\s+Size:(\d+)[^[]+\[(.*)\]/g;
    return [...records.matchAll(layout)].flatMap(([, name = "", bits, offsets = ""]) => {
        if (!OURS.test(name)) return [];
        const members = fieldsOf(name).map((field, index) => {
            const { array, length } = elementsOf(typeOf(field));
            const offset = Number(offsets.split(",")[index]) / 8;
            return `        ${field.name}: { offset: ${offset}, array: ${array}, length: ${length} },`;
        });
        return [`    ${name}: { size: ${Number(bits) / 8}, members: {`, ...members, "    } },"];
    });
}

function statedValue(node: Declaration): string | undefined {
    return node.kind === "ConstantExpr" ? node.value : node.inner?.map(statedValue).find(Boolean);
}

function constants(): string[] {
    return children(unit, "EnumDecl").flatMap((enumeration) => {
        let value = -1;
        return children(enumeration, "EnumConstantDecl").map((constant) => {
            value = Number(statedValue(constant) ?? value + 1);
            return `export const ${constant.name} = ${value};`;
        });
    });
}

function limits(): string[] {
    const macros = dump("-E", "-dM").matchAll(/^#define (RW_MAX_\w+) (\d+)$/gm);
    return Array.from(macros, ([, name, value]) => `export const ${name} = ${value};`);
}

function scriptType(type: string): string {
    if (type === "void") return type;
    return !isStruct(type) && elementsOf(type).array === "BigUint64Array" ? "bigint" : "number";
}

/** On wasm32 a struct is passed by its address, and returned through one that comes first. */
function signature(declaration: Declaration): string {
    const result = typeOf(declaration).replace(/ ?\(.*/, "");
    const parameters = children(declaration, "ParmVarDecl").map(
        (parameter, index) => `${parameter.name ?? `_${index}`}: ${scriptType(typeOf(parameter))}`,
    );
    return isStruct(result)
        ? `    ${declaration.name}(${["result: number", ...parameters].join(", ")}): void;`
        : `    ${declaration.name}(${parameters.join(", ")}): ${scriptType(result)};`;
}

function calledFunctions(): Declaration[] {
    const sources = readdirSync("src").filter((name) => name.endsWith(".ts"));
    const code = sources.map((name) => readFileSync(`src/${name}`, "utf8")).join();
    const names = new Set(code.match(/(?<=\bc\.)\w+/g));
    return [...names].sort().flatMap((name) => find("FunctionDecl", name) ?? []);
}

const functions = calledFunctions();
const lines = [
    "// Made by tools/abi.ts.",
    ...constants(),
    ...limits(),
    "export const layouts = {",
    ...layouts(),
    "} as const;",
    "export interface Functions {",
    ...functions.map(signature),
    "}",
];
writeFileSync("src/generated/abi.ts", `${lines.join("\n")}\n`);
writeFileSync(exportsFile, functions.map(({ name }) => `-Wl,--export=${name}\n`).join(""));
