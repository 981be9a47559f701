import * as dk from 'deckle';

export const ops = (x: dk.Tensor, rows: dk.RaggedTensor, image: dk.Tensor, corner: number[]) => ({
  sumColumns: () => dk.reduceSum(x, 0),
  sumRows: () => dk.reduceSum(x, 1),
  maxColumns: () => dk.reduceMax(x, 0),
  maxRows: () => dk.reduceMax(x, 1),
  argMax: () => dk.argMax(x, 1),
  raggedSum: () => dk.reduceSum(rows, 1),
  crop: () => dk.crop(image, corner, [224, 224, 3]),
});
