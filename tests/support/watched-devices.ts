export const watchedDevices = new Set<GPUDevice>();
export const deviceErrors: string[] = [];
