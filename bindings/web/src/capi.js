// The C API as JavaScript calls it. Structs cross as plain objects, by the layout in layout.cpp.

export class FpssimError extends Error {
  name = "FpssimError";

  // `status` is an fps_status, by default FPS_ERROR_INPUT.
  constructor(message, status = 1) {
    super(message);
    this.status = status;
  }
}

let loading, loaded;

// `wasm` is the URL or the bytes of fpssim.wasm, which by default lies beside this file.
export async function init(wasm) {
  const isUrl = typeof wasm === "string" || wasm instanceof URL;
  loading ??= instantiate(wasm ? {locateFile: () => isUrl ? String(wasm) : "", wasmBinary: isUrl ? undefined : wasm} : {});
  try {
    const module = await loading;
    loaded ??= {module, ...JSON.parse(module.UTF8ToString(module._fpssim_layout()))};
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

function library() {
  if (!loaded) throw new FpssimError("call `await init()` first");
  return loaded;
}

// Text is quoted, so that "5" is not taken for 5.
const shown = (value) => typeof value === "string" ? JSON.stringify(value) : value;

function toWhole(value, what, bits = 32, isSigned = false) {
  const limit = 1n << BigInt(isSigned ? bits - 1 : bits);
  const least = isSigned ? -limit : 0n;
  if (!(typeof value === "bigint" || Number.isSafeInteger(value)) || value < least || value >= limit) {
    throw new FpssimError(`${what} is ${shown(value)}; expected a whole number from ${least} to ${limit - 1n}`);
  }
  return bits === 64 ? BigInt(value) : Number(value);
}

const bitsOf = (type) => Number(/\d+/.exec(type));

function toField(value, what, type) {
  if (typeof value === "boolean") value = Number(value);
  if (!type.startsWith("Float")) return toWhole(value, what, bitsOf(type), !type.includes("Uint"));
  if (typeof value !== "number") throw new FpssimError(`${what} is ${JSON.stringify(value)}; expected a number`);
  return value;
}

const structs = new Map();

// One of the header's structs.
class Struct {
  static named(name) {
    if (!structs.has(name)) structs.set(name, new Struct(name, library().structs[name]));
    return structs.get(name);
  }

  constructor(name, layout) {
    if (!layout) throw new FpssimError(`fpssim.h has no struct ${name}`);
    this.name = name;
    this.size = layout.size;
    this.fields = new Map(Object.entries(layout.fields).map(([key, {type, offset, size}]) => {
      const step = type === "Text" ? size : bitsOf(type) / 8;
      const offsets = Array.from({length: size / step}, (_, index) => offset + index * step);
      return [key, {type, offsets, get: DataView.prototype[`get${type}`], set: DataView.prototype[`set${type}`]}];
    }));
  }

  read(address) {
    const {module} = library();
    const view = new DataView(module.HEAPU8.buffer, address, this.size);
    const item = {};
    for (const [key, {get, offsets}] of this.fields) {
      const values = offsets.map((at) => get ? get.call(view, at, true) : module.UTF8ToString(address + at));
      item[key] = values.length > 1 ? values : values[0];
    }
    return item;
  }

  // Fields that are left out are zero.
  pack(items) {
    const view = new DataView(new ArrayBuffer(this.size * items.length));
    items.forEach((item, row) => {
      if (typeof item !== "object" || item === null) throw new FpssimError(`${item} is no ${this.name}; expected an object`);
      for (const [key, given] of Object.entries(item)) {
        if (given !== undefined) this.#write(view, row * this.size, key, given);
      }
    });
    return new Uint8Array(view.buffer);
  }

  #write(view, start, key, given) {
    if (!this.fields.has(key)) {
      throw new FpssimError(`${this.name} has no field "${key}"; it has ${[...this.fields.keys()].join(", ")}`);
    }
    const {type, offsets, set} = this.fields.get(key);
    const values = offsets.length > 1 ? given : [given];
    if (values?.length !== offsets.length) throw new FpssimError(`${key} must be a list of ${offsets.length} numbers`);
    offsets.forEach((at, index) => set.call(view, start + at, toField(values[index], key, type), true));
  }
}

const forgotten = new FinalizationRegistry((release) => release());

// Owns memory in the library. It is given back by `destroy`, or some time after its last use.
class Handle {
  #address;
  #release;

  constructor(address, release) {
    this.#address = address;
    this.#release = release;
    forgotten.register(this, release, this);
  }

  get address() {
    if (!this.#address) throw new FpssimError(`this ${this.constructor.name} has been destroyed`);
    return this.#address;
  }

  destroy() {
    if (forgotten.unregister(this)) this.#release();
    this.#address = 0;
  }
}

// Lends `use` the address of that many bytes.
function withMemory(size, use) {
  const {module} = library();
  const address = size < 2 ** 31 && module._malloc(size || 1);
  if (!address) throw new FpssimError("out of memory", library().constants.FPS_ERROR_MEMORY);
  try {
    return use(address);
  } finally {
    module._free(address);
  }
}

const wordAt = (address) => new DataView(library().module.HEAPU8.buffer).getUint32(address, true);

function toBytes(data) {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new FpssimError(`expected text or bytes, not ${data}`);
}

// Text and typed arrays are copied in for the call, and a handle stands for its address.
function invoke(name, ...values) {
  const {module} = library();
  if (!module[`_${name}`]) throw new FpssimError(`fpssim.h has no function ${name}`);
  const index = values.findIndex((value) => typeof value === "string" || ArrayBuffer.isView(value));
  if (index < 0) return module[`_${name}`](...values.map((value) => value?.address ?? value ?? 0));
  const isText = typeof values[index] === "string";
  if (isText && values[index].includes("\0")) throw new FpssimError("the text holds a zero byte");
  const bytes = toBytes(isText ? `${values[index]}\0` : values[index]);
  return withMemory(bytes.length, (address) => {
    module.HEAPU8.set(bytes, address);
    values[index] = address;
    return invoke(name, ...values);
  });
}

// Each of these is for a shape of function, and supplies the last arguments, which its comment names.
export const capi = {
  get constants() {
    return library().constants;
  },
  get module() {
    return library().module;
  },
  pack: (struct, items) => Struct.named(struct).pack(items),
  sizeOf: (struct) => Struct.named(struct).size,

  // None.
  value: invoke,

  // None. NULL gives null.
  text(name, ...values) {
    const address = invoke(name, ...values);
    return address ? capi.module.UTF8ToString(address) : null;
  },

  // error
  call(name, ...values) {
    const error = Struct.named("fps_error");
    withMemory(error.size, (address) => {
      const status = invoke(name, ...values, address);
      if (status !== 0) throw new FpssimError(error.read(address).message, status);
    });
  },

  // out, error. It gives a handle's address, or an id.
  word: (name, ...values) => withMemory(4, (out) => {
    capi.call(name, ...values, out);
    return wordAt(out);
  }),

  // out, error, where `out` gets an fps_bytes.
  bytes(name, ...values) {
    const handle = capi.word(name, ...values);
    try {
      const start = invoke("fps_bytes_data", handle);
      return capi.module.HEAPU8.slice(start, start + invoke("fps_bytes_size", handle));
    } finally {
      invoke("fps_bytes_destroy", handle);
    }
  },

  // out, size, error
  one(struct, name, ...values) {
    const type = Struct.named(struct);
    return withMemory(type.size, (out) => {
      capi.call(name, ...values, out, type.size);
      return type.read(out);
    });
  },

  // out, stride, capacity, count, error
  all(struct, name, ...values) {
    const type = Struct.named(struct);
    const count = capi.word(name, ...values, null, type.size, 0);
    return count === 0 ? [] : withMemory(count * type.size, (out) => {
      capi.word(name, ...values, out, type.size, count);
      return Array.from({length: count}, (_, index) => type.read(out + index * type.size));
    });
  },
};
