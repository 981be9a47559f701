// Writes ONNX files with protobufjs. The schema has only the fields that are used here, under the
// numbers that the ONNX specification gives them.

import protobuf from 'protobufjs';

const { root } = protobuf.parse(`
  syntax = "proto2";
  message Model {
    optional int64 ir_version = 1;
    optional Graph graph = 7;
    repeated OperatorSet opset_import = 8;
  }
  message OperatorSet { optional int64 version = 2; }
  message Graph {
    repeated Node node = 1;
    optional string name = 2;
    repeated Constant initializer = 5;
    repeated Port input = 11;
    repeated Port output = 12;
  }
  message Node {
    repeated string input = 1;
    repeated string output = 2;
    optional string op_type = 4;
    repeated Attribute attribute = 5;
  }
  message Attribute { optional string name = 1; optional int64 i = 3; optional int32 type = 20; }
  message Constant {
    repeated int64 dims = 1;
    optional int32 data_type = 2;
    optional string name = 8;
    optional bytes raw_data = 9;
  }
  message Port { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor_type = 1; }
  message TensorType { optional int32 elem_type = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dim = 1; }
  message Dimension { optional int64 dim_value = 1; optional string dim_param = 2; }
`);

/** ONNX's code for each dtype. */
export const DTYPES = { float32: 1, int64: 7 };

const INTEGER_ATTRIBUTE = 2;

/** @typedef {keyof typeof DTYPES} DType */

/**
 * @param {string} name
 * @param {DType} dtype
 * @param {(number | string)[]} shape a name stands for a size that varies
 */
function port(name, dtype, shape) {
  const dim = shape.map((size) =>
    typeof size === 'string' ? { dimParam: size } : { dimValue: size },
  );
  return { name, type: { tensorType: { elemType: DTYPES[dtype], shape: { dim } } } };
}

/** A graph under construction. Its values are known by their names. */
export class Graph {
  /** @type {Record<'node' | 'initializer' | 'input' | 'output', object[]>} */
  #parts = { node: [], initializer: [], input: [], output: [] };

  /** @param {Parameters<typeof port>} description */
  input(...description) {
    this.#parts.input.push(port(...description));
    return description[0];
  }

  /**
   * @param {string} value
   * @param {Parameters<typeof port>} description
   */
  output(value, ...description) {
    this.#parts.node.push({ opType: 'Identity', input: [value], output: [description[0]] });
    this.#parts.output.push(port(...description));
  }

  /** @param {import('deckle').Tensor} tensor of `float32` or `int64` */
  constant(tensor) {
    const name = `constant${this.#parts.initializer.length}`;
    const data = /** @type {ArrayBufferView} */ (tensor.data());
    this.#parts.initializer.push({
      name,
      dims: tensor.shape,
      dataType: DTYPES[/** @type {DType} */ (tensor.dtype)],
      rawData: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    });
    return name;
  }

  /**
   * @param {string} opType
   * @param {string[]} input
   * @param {Record<string, number>} attributes
   */
  apply(opType, input, attributes = {}) {
    const name = `${opType}${this.#parts.node.length}`;
    const attribute = Object.entries(attributes).map(([key, i]) => ({
      name: key,
      i,
      type: INTEGER_ATTRIBUTE,
    }));
    this.#parts.node.push({ opType, input, output: [name], attribute });
    return name;
  }

  /**
   * The bytes of a `.onnx` file.
   * @param {string} name
   */
  encode(name) {
    const model = { irVersion: 8, opsetImport: [{ version: 18 }], graph: { name, ...this.#parts } };
    return root.lookupType('Model').encode(model).finish();
  }
}
