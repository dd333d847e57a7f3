from semisum.ui import review

review.show()
