import type { VNode } from 'preact';
import { counted } from '../format.js';
import { useChoice } from '../link/use-choice.js';
import { useInput } from '../tasks/use-input.js';
import type { Source } from '../tasks/use-task.js';
import { Select } from '../ui/controls.js';
import { FileDrop } from '../ui/file-drop.js';
import { InputStatus } from '../ui/input-status.js';
import type { LoadedPhoto } from './load.js';

const ACCEPTED = 'image/*,.pbm,.pgm,.ppm,.pam,.pnm,.pfm,.npy';

/** The generated picture, until the visitor gives a file that can be read; and the controls for that. */
export function usePhoto(): Partial<LoadedPhoto> & { source: Source; picker: VNode } {
  const megapixels = useChoice('megapixels', [1, 4, 16]);
  const input = useInput('loadPhoto', { megapixels });
  const { photo, fileName = 'A generated picture', pixelCount = 0, notes = [] } = input.state;
  const picker = (
    <div class="controls picker">
      <InputStatus
        input={input}
        name={fileName}
        facts={photo ? [`${photo.width} × ${photo.height}`, ...notes] : []}
      />
      <FileDrop what="a photo" accept={ACCEPTED} onFile={input.setFile} />
      {pixelCount > 1e6 && (
        <Select label="Scale down to" {...megapixels} nameOf={(count) => counted(count, 'megapixel')} />
      )}
    </div>
  );
  return { ...input.state, source: input, picker };
}
