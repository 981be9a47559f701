// Reductions as one would write them by hand: typed arrays, read in order, no callbacks.
// A loop over runs takes (values, runs, length). A loop over columns takes (values, batches, rows,
// width), and folds the rows of each batch. Neither looks out for NaN, as deckle must.

export const OVER_RUNS = {
  sum: (values, runs, length) => {
    const totals = new Float64Array(runs);
    for (let run = 0, i = 0; run < runs; run++) {
      let total = 0;
      for (const end = i + length; i < end; i++) total += values[i];
      totals[run] = total;
    }
    return totals;
  },

  mean: (values, runs, length) => {
    const means = new Float64Array(runs);
    for (let run = 0, i = 0; run < runs; run++) {
      let total = 0;
      for (const end = i + length; i < end; i++) total += values[i];
      means[run] = total / length;
    }
    return means;
  },

  max: (values, runs, length) => {
    const maxima = new values.constructor(runs);
    for (let run = 0, i = 0; run < runs; run++) {
      let best = values[i];
      for (const end = i + length; i < end; i++) if (values[i] > best) best = values[i];
      maxima[run] = best;
    }
    return maxima;
  },

  argMax: (values, runs, length) => {
    const places = new Int32Array(runs);
    for (let run = 0, start = 0; run < runs; run++, start += length) {
      let best = values[start];
      let place = 0;
      for (let i = 1; i < length; i++) {
        if (values[start + i] > best) {
          best = values[start + i];
          place = i;
        }
      }
      places[run] = place;
    }
    return places;
  },

  all: (values, runs, length) => {
    const truths = new Uint8Array(runs);
    for (let run = 0; run < runs; run++) {
      let i = run * length;
      const end = i + length;
      while (i < end && values[i] !== 0) i++;
      truths[run] = i === end ? 1 : 0;
    }
    return truths;
  },

  variance: (values, runs, length) => {
    const variances = new Float64Array(runs);
    for (let run = 0, start = 0; run < runs; run++, start += length) {
      let total = 0;
      for (let i = start; i < start + length; i++) total += values[i];
      const mean = total / length;
      let squares = 0;
      for (let i = start; i < start + length; i++)
        squares += (values[i] - mean) * (values[i] - mean);
      variances[run] = squares / length;
    }
    return variances;
  },

  logsumexp: (values, runs, length) => {
    const results = new Float64Array(runs);
    for (let run = 0, start = 0; run < runs; run++, start += length) {
      let best = values[start];
      for (let i = start; i < start + length; i++) if (values[i] > best) best = values[i];
      let total = 0;
      for (let i = start; i < start + length; i++) total += Math.exp(values[i] - best);
      results[run] = best + Math.log(total);
    }
    return results;
  },
};

export const OVER_COLUMNS = {
  sum: (values, batches, rows, width) => {
    const totals = new Float64Array(batches * width);
    for (let first = 0, i = 0; first < batches * width; first += width) {
      for (let row = 0; row < rows; row++) {
        for (let j = first; j < first + width; j++) totals[j] += values[i++];
      }
    }
    return totals;
  },

  mean: (values, batches, rows, width) => {
    const means = new Float64Array(batches * width);
    for (let first = 0, i = 0; first < batches * width; first += width) {
      for (let row = 0; row < rows; row++) {
        for (let j = first; j < first + width; j++) means[j] += values[i++];
      }
      for (let j = first; j < first + width; j++) means[j] /= rows;
    }
    return means;
  },

  max: (values, batches, rows, width) => {
    const best = new values.constructor(batches * width);
    for (let first = 0, i = 0; first < batches * width; first += width) {
      for (let j = first; j < first + width; j++) best[j] = values[i++];
      for (let row = 1; row < rows; row++) {
        for (let j = first; j < first + width; j++, i++)
          if (values[i] > best[j]) best[j] = values[i];
      }
    }
    return best;
  },

  argMax: (values, batches, rows, width) => {
    const best = new values.constructor(width);
    const places = new Int32Array(batches * width);
    for (let first = 0, i = 0; first < batches * width; first += width) {
      for (let j = 0; j < width; j++) best[j] = values[i++];
      for (let row = 1; row < rows; row++) {
        for (let j = 0; j < width; j++, i++) {
          if (values[i] > best[j]) {
            best[j] = values[i];
            places[first + j] = row;
          }
        }
      }
    }
    return places;
  },

  all: (values, batches, rows, width) => {
    const truths = new Uint8Array(batches * width).fill(1);
    for (let first = 0, i = 0; first < batches * width; first += width) {
      for (let row = 0; row < rows; row++) {
        for (let j = first; j < first + width; j++) if (values[i++] === 0) truths[j] = 0;
      }
    }
    return truths;
  },

  variance: (values, batches, rows, width) => {
    const means = new Float64Array(width);
    const variances = new Float64Array(batches * width);
    for (let first = 0; first < batches * width; first += width) {
      means.fill(0);
      for (let row = 0, i = first * rows; row < rows; row++) {
        for (let j = 0; j < width; j++) means[j] += values[i++];
      }
      for (let j = 0; j < width; j++) means[j] /= rows;
      for (let row = 0, i = first * rows; row < rows; row++) {
        for (let j = 0; j < width; j++) {
          const deviation = values[i++] - means[j];
          variances[first + j] += deviation * deviation;
        }
      }
      for (let j = first; j < first + width; j++) variances[j] /= rows;
    }
    return variances;
  },

  logsumexp: (values, batches, rows, width) => {
    const best = new Float64Array(width);
    const results = new Float64Array(batches * width);
    for (let first = 0; first < batches * width; first += width) {
      best.fill(-Infinity);
      for (let row = 0, i = first * rows; row < rows; row++) {
        for (let j = 0; j < width; j++, i++) if (values[i] > best[j]) best[j] = values[i];
      }
      for (let row = 0, i = first * rows; row < rows; row++) {
        for (let j = 0; j < width; j++) results[first + j] += Math.exp(values[i++] - best[j]);
      }
      for (let j = 0; j < width; j++) results[first + j] = best[j] + Math.log(results[first + j]);
    }
    return results;
  },
};
