import { namingFile } from '../file-errors.js';
import type { Tell } from '../tasks/protocol.js';
import { decodeImage } from './decode.js';
import { fitted, type Photo, toImageData } from './photo.js';
import { drawScene } from './scene.js';

export interface LoadedPhoto {
  /** Tells photos apart after they have been copied to a worker. */
  id: number;
  photo: Photo;
  original: ImageData;
  /** A generated picture has none. */
  fileName?: string;
  /** Before it was scaled down. */
  pixelCount: number;
  notes: string[];
}

export async function loadPhoto(
  { file, megapixels }: { file?: File; megapixels: number },
  tell: Tell<LoadedPhoto>,
): Promise<void> {
  const { picture, notes } = file
    ? await namingFile(file, () => decodeImage(file))
    : { picture: drawScene(), notes: [] };
  const photo = fitted(picture, megapixels * 1e6);
  const pixelCount = picture.width * picture.height;
  if (photo.width * photo.height < pixelCount)
    notes.push(`scaled down from ${picture.width} × ${picture.height}`);
  tell.result({
    id: Math.random(),
    photo,
    original: toImageData(photo),
    fileName: file?.name,
    pixelCount,
    notes,
  });
}
