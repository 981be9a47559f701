// The JS loops over ragged rows. `valid` holds a byte for each value, or is absent without nulls.

export function sumRows(values, splits, valid) {
  const out = new Float32Array(splits.length - 1);
  for (let row = 0, i = 0, rows = out.length; row < rows; row++) {
    const end = splits[row + 1];
    let total = 0;
    if (valid) for (; i < end; i++) total += values[i] * valid[i];
    else for (; i < end; i++) total += values[i];
    out[row] = total;
  }
  return out;
}

export function meanRows(values, splits, valid) {
  const out = new Float32Array(splits.length - 1);
  for (let row = 0, i = 0, rows = out.length; row < rows; row++) {
    const end = splits[row + 1];
    let total = 0;
    let count = 0;
    if (valid) {
      for (; i < end; i++) {
        total += values[i] * valid[i];
        count += valid[i];
      }
    } else {
      for (count = end - i; i < end; i++) total += values[i];
    }
    out[row] = total / count;
  }
  return out;
}

export function maxRows(values, splits, valid) {
  const out = new Float32Array(splits.length - 1);
  for (let row = 0, i = 0, rows = out.length; row < rows; row++) {
    let largest = -Infinity;
    for (const end = splits[row + 1]; i < end; i++) {
      if (values[i] > largest && (!valid || valid[i])) largest = values[i];
    }
    out[row] = largest;
  }
  return out;
}

export function softmaxRows(values, splits, valid) {
  const out = new Float32Array(values.length);
  for (let row = 0; row + 1 < splits.length; row++) {
    const start = splits[row];
    const end = splits[row + 1];
    let largest = -Infinity;
    let total = 0;
    for (let i = start; i < end; i++) {
      if (values[i] > largest && (!valid || valid[i])) largest = values[i];
    }
    for (let i = start; i < end; i++) {
      if (!valid || valid[i]) total += out[i] = Math.exp(values[i] - largest);
    }
    for (let i = start; i < end; i++) out[i] /= total;
  }
  return out;
}
