// Finds the tensors behind a place of a profile.

import * as dk from 'deckle';
import { lengthsOf, type Place } from '../../../profile/profile.mjs';

export const depthOf = ({ path }: Place) => path.filter((key) => key === null).length;

/** The whole field that the place is part of, under every list that leads to it. */
export function fieldAt(data: dk.AnyTensor, { path }: Place): dk.AnyTensor {
  const keys = path.filter((key) => key !== null);
  return keys.length ? data.fieldValue(keys) : data;
}

/** The place's values, or a list's lengths, flat and without nulls. */
export function columnOf(field: dk.AnyTensor, place: Place): dk.Tensor {
  const nested = place.type === 'list' ? lengthsOf(field, depthOf(place)) : field;
  const flat = dk.reshape(nested instanceof dk.RaggedTensor ? nested.flatValues : nested, [-1]);
  return dk.booleanMask(flat, dk.logicalNot(dk.isNull(flat))) as dk.Tensor;
}
