from benchmarks import counting

if __name__ == "__main__":
    counting.main()
