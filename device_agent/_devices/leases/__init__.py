"""Many devices and many jobs: leases, and which device a test gets."""
