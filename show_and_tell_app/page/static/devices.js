// Opening the webcam or the microphone, with a reason that says what to do when that fails.

export async function openDevice(name, constraints) {
  if (!navigator.mediaDevices) {
    throw new Error(`Browsers allow the ${name} only at localhost or over HTTPS. Give the page a certificate.`);
  }
  try {
    return await navigator.mediaDevices.getUserMedia(constraints);
  } catch (error) {
    const reasons = {
      NotAllowedError: `The browser has not been allowed to use the ${name}.`,
      NotFoundError: `This device has no ${name}.`,
    };
    throw new Error(reasons[error.name] ?? `The ${name} cannot be opened: ${error.message}`);
  }
}

export function closeDevice(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}
