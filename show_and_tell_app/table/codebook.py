"""Rebuild the shipped codebook from the table's renders."""

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from colour_learner.vision import phow
from colour_learner.vision.samples import cut_sample, open_sample
from show_and_tell_app.table.solids import SOLIDS
from show_and_tell_app.table.table import Table

if __name__ == "__main__":
    table = Table(0)
    shown = (table.next(shape=shape) for shape in list(SOLIDS) * 20)
    rows = [phow.descriptors(open_sample(cut_sample(s.image, s.region)))[::13] for s in shown]
    centres = MiniBatchKMeans(300, n_init=1, random_state=0).fit(np.vstack(rows)).cluster_centers_
    np.save(phow.CODEBOOK, centres.astype(np.float16))
