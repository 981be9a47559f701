// Reductions as one would write them by hand: typed arrays, read in order, no callbacks.
// Lengths are read once: after any wasm memory has grown, V8 no longer hoists them.

export function sumAll(values) {
  let total = 0;
  for (let i = 0, end = values.length; i < end; i++) total += values[i];
  return [total];
}

export function sumColumns(values, rows, columns) {
  const totals = new Float64Array(columns);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) totals[column] += values[i++];
  }
  return totals;
}

export function sumRows(values, rows, columns) {
  const totals = new values.constructor(rows);
  for (let row = 0, i = 0; row < rows; row++) {
    let total = 0;
    for (const end = i + columns; i < end; i++) total += values[i];
    totals[row] = total;
  }
  return totals;
}

export function sumRaggedRows(values, splits) {
  const totals = new values.constructor(splits.length - 1);
  for (let row = 0, i = 0, rows = totals.length; row < rows; row++) {
    let total = 0;
    for (const end = splits[row + 1]; i < end; i++) total += values[i];
    totals[row] = total;
  }
  return totals;
}

export function maxAll(values) {
  let best = values[0];
  for (let i = 1, end = values.length; i < end; i++) {
    const value = values[i];
    if (value > best) best = value;
  }
  return [best];
}

export function maxColumns(values, rows, columns) {
  const best = values.slice(0, columns);
  for (let row = 1, i = columns; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      if (values[i] > best[column]) best[column] = values[i];
    }
  }
  return best;
}

export function maxRows(values, rows, columns) {
  const maxima = new values.constructor(rows);
  for (let row = 0, i = 0; row < rows; row++) {
    let best = values[i];
    for (const end = i + columns; i < end; i++) if (values[i] > best) best = values[i];
    maxima[row] = best;
  }
  return maxima;
}

export function argMaxColumns(values, rows, columns) {
  const best = values.slice(0, columns);
  const places = new Int32Array(columns);
  for (let row = 1, i = columns; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      if (values[i] > best[column]) {
        best[column] = values[i];
        places[column] = row;
      }
    }
  }
  return places;
}

export function argMaxRows(values, rows, columns) {
  const places = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let best = values[start];
    let place = 0;
    for (let column = 1; column < columns; column++) {
      if (values[start + column] > best) {
        best = values[start + column];
        place = column;
      }
    }
    places[row] = place;
  }
  return places;
}
