from semisum.ui import compare

compare.show()
