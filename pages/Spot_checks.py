from semisum.ui import spot_checks

spot_checks.show()
