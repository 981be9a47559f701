import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

function outputOf(example) {
  const script = `demo/examples/${example}.mjs`;
  return JSON.parse(execFileSync(process.execPath, [script], { encoding: 'utf8' }));
}

const dataset = (name) =>
  JSON.parse(readFileSync(`node_modules/vega-datasets/data/${name}.json`, 'utf8'));
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test('the strongest quakes of each network', () => {
  const quakes = dataset('earthquakes')
    .features.map((feature) => feature.properties)
    .filter(({ type }) => type === 'earthquake');
  const expected = [...new Set(quakes.map(({ net }) => net))].map((network) => {
    const own = quakes.filter(({ net }) => net === network).sort((a, b) => b.mag - a.mag);
    const strongest = own.slice(0, 3).map(({ mag, place }) => ({ mag, place }));
    return { network, quakes: own.length, strongest };
  });
  expect(outputOf('strongest-quakes')).toEqual(expected.sort((a, b) => b.quakes - a.quakes));
});

test('the bounding box of each borough', () => {
  const { arcs, transform, objects } = dataset('londonBoroughs');
  function coordinates(id, axis) {
    let position = 0;
    return arcs[id < 0 ? ~id : id].map((step) => {
      position += step[axis];
      return position * transform.scale[axis] + transform.translate[axis];
    });
  }
  const expected = objects.boroughs.geometries.map((borough) => {
    const ids = borough.arcs.flat(Infinity);
    const corner = (pick) =>
      [0, 1].map((axis) => pick(...ids.flatMap((id) => coordinates(id, axis))));
    return {
      name: borough.id,
      southWest: near(corner(Math.min), 10),
      northEast: near(corner(Math.max), 10),
    };
  });
  expect(outputOf('bounding-boxes')).toEqual(expected);
});

test('mean-pooled embeddings leave the padding out', () => {
  const { tokens, table, ids, mask, embeddings, similarity } = outputOf('pooled-embeddings');
  const kept = tokens.map((row) => row.slice(0, 4));
  const padded = (row) => [...row, 0, 0, 0, 0].slice(0, 4);
  expect(kept.map((row) => row.length)).toEqual([3, 1, 4, 2]);
  expect(ids).toEqual(kept.map(padded));
  expect(mask).toEqual(kept.map((row) => padded(row.map(() => 1))));

  const means = kept.map((row) =>
    table[0].map((_, j) => sum(row.map((id) => table[id][j])) / row.length),
  );
  const cosine = (a, b) => sum(a.map((v, j) => v * b[j])) / Math.hypot(...a) / Math.hypot(...b);
  expect(embeddings).toEqual(means.map((mean) => near(mean, 5)));
  expect(similarity).toEqual(
    means.map((a) =>
      near(
        means.map((b) => cosine(a, b)),
        5,
      ),
    ),
  );
});
